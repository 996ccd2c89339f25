"""Result files, and the leaderboard that is derived from them."""
