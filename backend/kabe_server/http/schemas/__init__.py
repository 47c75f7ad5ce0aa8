"""The shapes of requests and replies, which check input and make up the OpenAPI document."""
