"""Reports of live sessions and simulations: figures, a summary, charts, and the files that hold them."""
