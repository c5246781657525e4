"""What the pages share. The only part of `lm` that imports Streamlit."""
