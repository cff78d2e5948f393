"""Uses the client that openapi-python-client generates."""

import sys

from life_client import AuthenticatedClient
from life_client.api.sessions import board_png, board_rle, create_session, delete_session, read_session, step_session
from life_client.api.step import step
from life_client.models import Boards, NewSession, Problem, Session, StepRequest
from life_client.types import File

client = AuthenticatedClient(base_url=sys.argv[1], token="unused", raise_on_unexpected_status=True)

stepped = step.sync(client=client, body=StepRequest(rows=["...", "OOO", "..."]))
assert isinstance(stepped, Boards) and stepped.boards[0].rows == [".O.", ".O.", ".O."]

created = create_session.sync(client=client, body=NewSession(pattern="glider", width=8, height=6, paused=True))
assert isinstance(created, Session)
jumped = step_session.sync(created.id, client=client)
assert isinstance(jumped, Session) and jumped.generation == 1

picture = board_png.sync(created.id, client=client)
assert isinstance(picture, File) and picture.payload.read(4) == b"\x89PNG"
assert "rule = B3/S23:T8,6" in str(board_rle.sync(created.id, client=client))

assert delete_session.sync_detailed(created.id, client=client).status_code == 204
gone = read_session.sync(created.id, client=client)
assert isinstance(gone, Problem) and gone.code == "not_found"
print("The Python client works.")
