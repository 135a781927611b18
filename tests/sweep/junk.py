"""What no field, parameter, header or cookie should be able to break the site with."""

MARKUP = "\"'><junk-tag onload=1>{{7}}{%x%}{0}%s"

# A list is a repeated value. Bytes are sent as they are.
VALUES = {
    "empty": [""],
    "repeated": [["1", "2"], ["", "\0"], ["hit"] * 300],
    "huge": ["9" * 5000, "9" * 19, "A," * 2000, "stand," * 90, "ﷺ" * 200, "1e999"],
    "NUL, which PostgreSQL refuses": ["\0", "a\0b"],
    "junk": [
        MARKUP,
        " ",
        "-1",
        "0",
        "2.5",
        "nan",
        "²",
        "٣",
        "\u202e😀İß\u0301",
        b"\xff\xed\xa0\x80",
        "/\r\nSet-Cookie: a=b",
        "../..",
        "http://[",
        ".,.",
    ],
}

METHODS = ("HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "BREW")

# A header or a cookie arrives as Latin-1, and the server lets no line break or NUL through.
LINES = ("", "true", "9" * 4000, '\xff\xfe;=,"\\', "%00%ff", "http://[", MARKUP, "a" * 32, "{}")

HEADERS = (
    "Accept",
    "Accept-Encoding",
    "Accept-Language",
    "HX-Boosted",
    "HX-Current-URL",
    "HX-History-Restore-Request",
    "HX-Request",
    "HX-Target",
    "HX-Trigger",
    "Host",
    "If-Modified-Since",
    "If-None-Match",
    "Origin",
    "Range",
    "Referer",
    "User-Agent",
    "X-CSRFToken",
    "X-Forwarded-For",
    "X-Forwarded-Proto",
    "X-Requested-With",
)

COOKIES = ("sessionid", "csrftoken", "messages")

CONTENT_TYPES = (
    "",
    "application/json",
    "multipart/form-data",
    "multipart/form-data; boundary=x",
    "application/x-www-form-urlencoded; charset=utf-16",
    "text/plain; charset=no-such-charset",
    "text/plain; charset=utf-7",
    "text/plain; charset=hex",
    "text/plain; charset=idna",
    "text/plain; charset*=junk''%ff",
)

# Half a character in UTF-7, which no page or database could hold.
HALF_A_CHARACTER = "+2AA-"
