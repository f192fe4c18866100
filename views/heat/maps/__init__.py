"""Drawing a Heat track, whole or in part."""
