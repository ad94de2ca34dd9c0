"""A rule set and an action from outside the product, each in one module. The architecture page shows both."""
