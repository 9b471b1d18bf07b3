"""Ranking Explorer: ``streamlit run streamlit_app.py``."""

from pathlib import Path

import streamlit as st

from explorer.ui import server
from explorer.ui.kit import navigation


def main() -> None:
    navigation.run(Path(__file__).parent / "pages")


app = st.App(main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)

if __name__ == "__main__":  # a host that runs this as a plain script gets the pages, and no socket
    main()
