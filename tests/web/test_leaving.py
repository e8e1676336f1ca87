"""Visitors who leave at an awkward moment."""

import secrets
import socket

from web_server import Server, Visitor


def test_leaving_before_the_greeting_logs_no_error(tmp_path):
    server = Server(tmp_path)
    handshake = (
        f"GET /socket HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        f"Origin: {server.url.strip('/')}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
        f"Cookie: clobber-visitor={secrets.token_urlsafe(32)}\r\n\r\n"
    )
    try:
        for _visit in range(4):
            with socket.create_connection(("127.0.0.1", server.port)) as leaving:
                leaving.sendall(handshake.encode())
        later = Visitor(server)
        later.socket.close()
        assert "build" in later.hello
    finally:
        server.kill()
