"""Has no visited set, so its queue only grows."""

queue = [b"R" * 2**20]
for state in queue:
    queue.append(state.lower())
