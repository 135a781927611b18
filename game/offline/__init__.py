"""Installing the site on a home screen, and the page for when there is no connection."""
