"""What each directive puts on a page. `site.directives` lists them by name."""
