FROM python:3.15-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source
RUN useradd --uid 10001 codriver && install -d -o codriver -m 700 /data

USER codriver
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["codriver", "--host", "0.0.0.0", "--port", "8000", "--no-browser", "--data-dir", "/data"]
