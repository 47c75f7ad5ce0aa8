"""The page, which is Python that Brython runs in the browser. docs/contributor/page.md is its guide."""
