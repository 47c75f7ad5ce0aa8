"""Links to Penpa+. Such a link holds a drawing: lines of JSON, compressed and written in base64."""
