"""How large and slow a request may be. The longest real form, a phrase of emoji, is under 3 KB."""

LARGEST_BODY = 64 * 1024
MOST_FIELDS = 1000
LONGEST_ADDRESS = 16 * 1024
LONGEST_HEADER = 20 * 1024  # Referer repeats the address.
SECONDS_TO_ARRIVE = 10
SECONDS_TO_READ = 60  # Each part of an answer.
LONGEST_HOST = 259  # A domain name and its port.
