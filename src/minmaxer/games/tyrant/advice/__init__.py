"""`tyrant advise`: which card to upgrade, fuse or buy next."""
