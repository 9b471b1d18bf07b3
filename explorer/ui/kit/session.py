"""What Streamlit's side remembers of a visitor. Scenarios are not here, but on the stage."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from explorer.stage.commands import Upload
from explorer.stage.visit import Connection
from explorer.ui import privacy

_NO_LECTURE = ("home", "learn", "present", "join", "workshop")  # these have no Reveal of this kind


@dataclass
class Session:
    page: str = ""
    lecture: bool = False
    revealed: str = ""  # the page whose answers are on show during a lecture
    dialog: str = ""  # the one that is open
    token: str = ""  # of the visit whose page opened it
    upload: tuple[str, Upload] | None = None  # the latest, with the name of its stage
    drafts: dict[str, Any] = field(default_factory=dict)  # what dialogs show when opened again
    connection: Connection = field(default_factory=Connection)  # where there is no socket
    exchange: tuple[str, str] = ("", "")  # its last message and reply

    @property
    def answers_hidden(self) -> bool:
        return self.lecture and self.page not in (self.revealed, *_NO_LECTURE)

    def forget(self) -> None:
        self.connection.close()
        vars(self).update(vars(Session()))


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    found: Session = st.session_state["session"]
    return found


@st.cache_resource(scope="session", on_release=lambda left: left(), show_spinner=False)
def forget_on_leaving() -> Any:
    """Streamlit releases a session's resources when its tab goes."""
    return privacy.on_leaving(current().forget)
