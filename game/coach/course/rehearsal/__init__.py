"""The rehearsal: a first visit to a casino, from choosing a table to leaving it."""
