"""Q-UP's skill node grid."""
