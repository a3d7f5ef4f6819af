"""All that hmgen knows about films: WikiMovies, the demo's invented world, and the domain."""
