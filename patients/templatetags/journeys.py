"""As a tag, the strip spares the dashboard an import of `patients.journeys`."""

from django import template

from patients.journeys import halts

register = template.Library()
register.simple_tag(halts.render, name="halted")
