"""The Flask API and the `kabe` command. Nothing here is a public Python interface."""
