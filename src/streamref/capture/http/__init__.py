"""One HTTP response as it was sent: its headers, its status and its body by the SSE standard."""
