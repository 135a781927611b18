"""The one settings file, fed by the environment. docs/hosting.md lists the variables."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from config import environment, sizes

ASSETS = environment.assets_folder()
DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = environment.switch("UPCARD_DEBUG")

# Where visitors reach the site. Without it, the site answers to any name, over plain HTTP.
SITE_URL = environment.site_url()
_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]"] if _site.hostname else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"

# How many reverse proxies stand in front, each adding to X-Forwarded-For.
TRUSTED_PROXIES = environment.count("UPCARD_PROXIES", 0)

# Only a trusted proxy can say that a visitor came by HTTPS. Without one, a redirect would loop.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None
SECURE_SSL_REDIRECT = _site.scheme == "https" and TRUSTED_PROXIES > 0
SECURE_SSL_HOST = _site.netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.switch("UPCARD_HSTS_PRELOAD")
# These would urge every host to turn that on, and it can hardly be undone.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATA_UPLOAD_MAX_MEMORY_SIZE = sizes.LARGEST_BODY
DATA_UPLOAD_MAX_NUMBER_FIELDS = sizes.MOST_FIELDS
DATA_UPLOAD_MAX_NUMBER_FILES = 0

# How many rule sets that nobody has solved yet one address may ask for in a minute; 0 is no limit.
SOLVES_PER_MINUTE = environment.count("UPCARD_SOLVES_PER_MINUTE", 120)

# Wrong passwords in 15 minutes: for one account from one address, and then for either alone.
WRONG_PASSWORDS = environment.count("UPCARD_WRONG_PASSWORDS", 10, least=1)
WRONG_PASSWORDS_PER_ACCOUNT = environment.count("UPCARD_WRONG_PASSWORDS_PER_ACCOUNT", 30, least=1)
WRONG_PASSWORDS_PER_ADDRESS = environment.count("UPCARD_WRONG_PASSWORDS_PER_ADDRESS", 200, least=1)

# In an hour, from one address or to one recipient.
SIGN_UPS_PER_HOUR = environment.count("UPCARD_SIGN_UPS_PER_HOUR", 100, least=1)
CHALLENGES_PER_HOUR = environment.count("UPCARD_CHALLENGES_PER_HOUR", 300, least=1)
JOINS_PER_HOUR = environment.count("UPCARD_JOINS_PER_HOUR", 3000, least=1)
MAILS_PER_ADDRESS = environment.count("UPCARD_MAILS_PER_ADDRESS", 200, least=1)
MAILS_PER_RECIPIENT = environment.count("UPCARD_MAILS_PER_RECIPIENT", 5, least=1)

# How often each worker purges expired guests; 0 leaves it to `upcard manage purge`.
PURGE_SECONDS = environment.count("UPCARD_PURGE_SECONDS", 3600)

INSTALLED_APPS = [
    "config",
    "game.accounts",  # Before Django's auth, whose `changepassword` it replaces.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "game.records",
    "game.display",
    "game.coach",
    "game.friends.challenges",
    "game.friends.tables",
    "game.accounts.pages",
    "guide",
]

MIDDLEWARE = [
    "config.health.middleware",
    "django_htmx.middleware.HtmxMiddleware",  # Before any that may refuse a request.
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.refusals.size_middleware",
    "game.accounts.once.middleware",
    "game.accounts.signed_out.SignedOutMiddleware",
    "game.accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "game.display.time_zones.zone_middleware",
    "config.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "game.display.tags",
                "game.display.components",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.saves.storage.rules_context",
            ],
        },
    }
]

THREADS = 16  # In each worker, with a connection each.

# Connections are kept open. One that waits this many seconds gives up, and the answer is 503.
_PATIENCE = 5
_database = environment.database(DATA_FOLDER)
_database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {"timeout": _PATIENCE}
else:
    # A server-side cursor outlives its transaction, which PgBouncer does not allow for.
    _database |= {"ENGINE": "config.postgresql", "DISABLE_SERVER_SIDE_CURSORS": True}
    _database["OPTIONS"] = {
        # PostgreSQL logs a failed statement's text, so the values must travel apart from it.
        "server_side_binding": True,
        "connect_timeout": _PATIENCE,
        # These notice a database machine that vanished without hanging up.
        "keepalives_idle": _PATIENCE,
        "keepalives_interval": 1,
        "tcp_user_timeout": 2 * _PATIENCE * 1000,
        **_database.get("OPTIONS", {}),
    }
# The second frees the rows that a vanished instance had locked.
POSTGRES_LIMITS = {"lock_timeout": f"{_PATIENCE}s", "idle_in_transaction_session_timeout": "2min"}
DATABASES = {"default": _database}
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "pages": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "pages",
        "TIMEOUT": None,
        "OPTIONS": {
            "MAX_ENTRIES": 160,
            "CULL_FREQUENCY": 160,
        },  # One at a time, the longest unread.
    },
    # Apart from the solver's, whose culling would make the next start slow.
    "figures": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_FOLDER / "figures",
        "TIMEOUT": None,
    },
    "solver": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_FOLDER / "solved",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 300, "CULL_FREQUENCY": 10},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
# Every signed-in session stores this path: to move the class is to sign everyone out.
AUTHENTICATION_BACKENDS = ["game.accounts.backend.LimitedBackend"]
PASSWORD_HASHERS = ["game.accounts.backend.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "table:play"

ACCOUNT_ADAPTER = "game.accounts.pages.signing_in.Adapter"
ACCOUNT_FORMS = {
    "login": "game.accounts.forms.SignInForm",
    "signup": "game.accounts.forms.SignUpForm",
    "change_password": "game.accounts.forms.ChangePasswordForm",
    "add_email": "game.accounts.forms.EmailForm",
    "reset_password": "game.accounts.forms.AskForResetForm",
    "reset_password_from_key": "game.accounts.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = False  # game.accounts.limits takes their place.
ACCOUNT_LOGOUT_REDIRECT_URL = "table:home"
ACCOUNT_CHANGE_EMAIL = True
# Typing someone's address neither shows that they have an account nor keeps them from using it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "accounts:account"

_mail = environment.mail_server(SITE_URL)
SENDS_MAIL = bool(_mail.host)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.starttls, _mail.tls
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender(_site.hostname or "localhost")

SESSION_ENGINE = "game.accounts.sessions"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # The longest that browsers allow.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "game.accounts.csrf.refused"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# The `upcard` command collects hashed, compressed copies and names their folder here.
# Anywhere else (runserver, tests) the files are served from where they are.
if _collected := environment.text("_UPCARD_STATIC"):
    STATIC_ROOT = DATA_FOLDER / "static" / _collected
    STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFiles"}}
else:
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.logs.Discreet"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
