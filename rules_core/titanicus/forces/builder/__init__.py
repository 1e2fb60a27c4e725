"""The builder. Each control is defined once with what it does, so an edit is accepted exactly when it is offered."""
