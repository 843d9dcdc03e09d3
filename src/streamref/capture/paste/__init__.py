"""Text with no HTTP headers: a copied body, a log or printed events. `choose` picks the reader."""
