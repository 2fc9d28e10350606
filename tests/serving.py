"""The page's server in this process, with the key that the stored tickets were issued under."""

from fastapi.testclient import TestClient

from unriddle.web.app import create_app

KEY = bytes(range(32))


def client():
    return TestClient(create_app(KEY), base_url="http://localhost")


def post(server, route, body):
    reply = server.post(f"/api/v1/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()
