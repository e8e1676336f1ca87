import pytest
from web_server import Server, Visitor


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, as visitors see nothing of each other. Stopping it checks that it logged no error."""
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    running.kill()


@pytest.fixture
def visit(server):
    """A new visitor."""
    visitors = []

    def visit(**options):
        visitors.append(Visitor(server, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.socket.close()


@pytest.fixture
def friends(visit):
    """White and Black, seated in a new game."""

    def friends(**fields):
        white, black = visit(), visit()
        game = white.create(opponent="friend", **fields)
        black.ask("watch", game=game["id"])
        black.act("join", invitation=game["invitation"])
        white.ask("ping")
        return white, black

    return friends
