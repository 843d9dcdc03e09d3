"""The site: a Markdown extension that fills in directives, and the two-language build."""
