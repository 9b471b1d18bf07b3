"""The estimators page's own parts."""
