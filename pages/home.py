"""The way into the lesson, two puzzles, and the way to every page."""

import streamlit as st

from explorer.ui.kit import navigation, page

TOUR = {
    "Explore each idea": {
        "orderings": "Why likeliest first is best, with the proof.",
        "costs": "Where the price of mistakes says to stop.",
        "diversity": "How an ambiguous query breaks the rule.",
        "metrics": "Precision, recall, F1, MAP and nDCG, worked out.",
        "assumptions": "What the proof takes for granted.",
        "estimators": "From text to scores to probabilities.",
    },
    "Use it for real": {
        "runs": "Score search runs, and see which is better.",
        "stopping": "Decide when a screening review may stop.",
        "workshop": "Exercises that explain a wrong answer.",
    },
}

page.enter()
page.heading("Ranking Explorer", "In what order should search results come?", tools=False)
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Start the lesson", type="primary", icon=":material/play_arrow:"):
        st.switch_page(navigation.script("learn"))
    st.markdown(
        "All you need is percentages. For a taste, try the two puzzles below.", width="content"
    )

left, right = st.columns(2, gap="medium")
with left.container(border=True, gap="xsmall", height="stretch"):
    st.header("1. Which pages go on top?", anchor=False)
    st.markdown("People search for “e-bike battery safety”. Drag the best two pages to the top.")
    page.panel("main", "first-puzzle", room=340)
with right.container(border=True, gap="xsmall", height="stretch"):
    st.header("2. Help everyone with two pages", anchor=False)
    st.markdown("People search for “jaguar”: some mean the car, some the animal.")
    page.panel("main", "second-puzzle", room=340)

for section, pages in TOUR.items():
    st.header(section, anchor=False)
    for row in range(0, len(pages), 3):
        for column, (name, about) in zip(
            st.columns(3, border=True), list(pages.items())[row:], strict=False
        ):
            with column.container(gap="xxsmall"):
                navigation.link(name)
                st.markdown(about)
