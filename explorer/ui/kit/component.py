"""The one Streamlit component: it loads ``web/streamlit.js``, which mounts the stage's panels."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
import streamlit.components.v1 as components

from explorer.ui import assets

# Every page is one step below the app's root. Where our own routes cannot be reached, Streamlit
# serves the same files as it would a component's.
_LOADER = """
const from = (web, plotly) => import(new URL(`${web}/streamlit.js`, location.href))
  .then((module) => module.default(new URL(`${plotly}/plotly.min.js`, location.href).href));
export default async (component) => {
  window.explorer ??= from("stage/%s", "stage/%s")
    .catch(() => from("component/%s", "component/%s"));
  return (await window.explorer)(component);
};
"""


@cache
def _component() -> Callable[..., Any]:
    version = assets.version()
    web = components.declare_component(f"web-{version}", path=assets.WEB)
    plotly = components.declare_component(f"plotly-{version}", path=assets.PLOTLY.parent)
    loader = _LOADER % (version, version, web.name, plotly.name)
    return st.components.v2.component("explorer", js=loader, isolate_styles=False)


def mount(key: str, data: dict[str, Any], **options: Any) -> Any:
    return _component()(key=key, data=data, **options)
