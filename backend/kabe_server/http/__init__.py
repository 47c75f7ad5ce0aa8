"""The HTTP side of a site: the Flask application, and the gunicorn server that runs it."""
