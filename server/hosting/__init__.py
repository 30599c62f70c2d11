"""The server process: starting and stopping, limits on connections, the host key and the log."""
