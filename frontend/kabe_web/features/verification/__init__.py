"""Having the server verify and record a solve."""
