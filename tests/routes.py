from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix=""):
    """Every route of the site as it is declared, such as "c/<int:campaign_id>/"."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route
