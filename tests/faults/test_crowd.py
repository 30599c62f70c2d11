import asyncio

from tests.faults.group import Group, Screen
from tests.faults.servers import FaultServer


def test_200_screens_reconnect_at_once_during_play_and_all_converge(tmp_path, either_database):
    async def storm(group, crowd):
        async def play():
            await asyncio.gather(*(player.connect() for player in group.players))
            while not arriving.done():
                await group.play(1)
            await group.play(1)

        arriving = asyncio.gather(*(screen.connect() for screen in crowd))
        await asyncio.gather(arriving, play())
        await group.settle()

    async def scenario(server, group):
        tokens = [screen.token for screen in group.screens]
        group.screens += [Screen(group.table, f"screen {n}", tokens[n % len(tokens)]) for n in range(199)]
        crowd = [screen for screen in group.screens if not screen.texts]
        assert len(crowd) == 200
        await storm(group, crowd)
        # The Wi-Fi drops, and comes back.
        group.hang_up()
        await storm(group, crowd)
        assert "ERROR" not in server.output
        # Now they all find a server that has yet to open their table.
        server.restart()
        await storm(group, crowd)
        assert "ERROR" not in server.output
        group.hang_up()

    with FaultServer(tmp_path, database=either_database) as server:
        asyncio.run(scenario(server, Group(server)))
