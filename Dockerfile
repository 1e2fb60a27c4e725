FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --no-deps --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home titanledger \
    && install --directory --owner titanledger --mode 700 /data

USER titanledger
WORKDIR /data
ENV TITANLEDGER_HOME=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["titanledger", "serve", "--host", "0.0.0.0"]
