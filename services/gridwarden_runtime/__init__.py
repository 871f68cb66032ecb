"""What every service needs to run: settings, errors, HTTP, databases, identity, logs."""
