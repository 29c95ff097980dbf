"""What agents see: the feature layout, the components' scores, and the action masks."""
