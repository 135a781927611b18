import subprocess


def certificate(program, folder):
    """A self-signed one for localhost: the paths of the certificate and its key."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    request += " -keyout privkey.pem -out fullchain.pem -addext subjectAltName=DNS:localhost"
    command = [program("openssl"), *request.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
