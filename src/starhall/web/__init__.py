"""The hall over HTTP: pages, the JSON API and event streams."""
