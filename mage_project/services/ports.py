"""Ports on the loopback address, where Wayhouse's servers listen by default."""

import socket

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])
