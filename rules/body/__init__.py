"""What happens to one body: harm, healing, dying, conditions, rests, and what it carries."""
