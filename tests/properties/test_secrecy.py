from tests.support.twins import played_twins, without_ids


def test_fights_that_differ_only_in_secrets_send_players_the_same_frames(ruleset, seed):
    plain, secretive, mirrors = played_twins(ruleset, seed)

    for one, other in zip(*mirrors, strict=True):
        assert len(one.frames) > 20
        for sent, expected in zip(without_ids(other.frames), without_ids(one.frames), strict=True):
            assert sent == expected
        assert without_ids(secretive.summary(one.audience)) == without_ids(plain.summary(one.audience))
