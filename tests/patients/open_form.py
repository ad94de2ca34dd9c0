"""Reads a page's form as a browser would send it."""

import re

from django.urls import reverse


def shown_values(response):
    values = {}
    for field in response.context["form"]:
        value = field.value()
        if field.widget_type == "checkbox":
            sent = "on" if value else None
        elif field.widget_type == "checkboxselectmultiple":
            values[field.html_name] = values[field.html_initial_name] = list(value or ())
            continue
        else:
            sent = "" if value is None else str(value)
            if field.widget_type == "select" and not sent:
                sent = field.field.choices[0][0]
        if sent is not None:
            values[field.html_name] = sent
        if field.field.show_hidden_initial:
            values[field.html_initial_name] = "" if value is None else str(value)
    if seen := re.search(r'name="seen" value="(\w+)"', response.text):
        values["seen"] = seen[1]
    return values


class OpenForm:
    """`send(name="Fog")` posts what the page showed, with those changes. None unticks a box."""

    def __init__(self, client, route, *arguments):
        self.client, self.url = client, reverse(route, args=arguments)
        self.page = client.get(self.url)
        assert self.page.status_code == 200
        self.values = shown_values(self.page)

    def send(self, paths=(), **changes):
        values = self.values | dict(paths) | changes
        return self.client.post(self.url, {name: value for name, value in values.items() if value is not None})
