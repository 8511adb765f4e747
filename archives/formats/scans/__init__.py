"""Scanned newspapers: pages in ALTO, PAGE XML or hOCR, and the METS that makes issues of them."""
