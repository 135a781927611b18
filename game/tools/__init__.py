"""The four pages that their address describes wholly."""
