"""Ports for servers that have yet to start, or that never will."""

import socket
import sys

_held = []


def free_port():
    """It refuses connections until a server listens on it. On Linux, no other test can draw it meanwhile."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    # Only Linux lets a server listen on a port to which another socket is bound.
    if sys.platform == "linux":
        _held.append(holder)
    else:
        holder.close()
    return port
