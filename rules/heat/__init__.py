"""Heat: Pedal to the Metal. docs/heat-rules.md gives the rules as they are applied here."""
