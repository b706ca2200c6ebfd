"""The Dandelifeon's simulator, search and proofs."""
