"""An Airflow 3 DAG: a sweep every night, into a folder named for the run's date."""

# mypy: disable-error-code="import-not-found"

from datetime import datetime, timedelta, timezone

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

# The Airflow variable may name bin/samovar, or either submit script with its options. All take the same arguments.
SAMOVAR = "{{ var.value.get('samovar_command', '/opt/samovar/deploy/yarn/submit --num-executors 4') }}"

with DAG(
    dag_id="samovar_nightly",
    schedule="0 2 * * *",
    start_date=datetime(2025, 1, 1, tzinfo=timezone.utc),
    catchup=False,
    max_active_runs=1,
    params={"case": "hdfs:///samovar/cases/nightly.conf", "results": "hdfs:///samovar/results/nightly"},
):
    BashOperator(
        task_id="sweep",
        bash_command=SAMOVAR + ' sweep "$CASE" --out "$OUT"',
        # Whoever triggers a run can set its parameters, so they reach the shell as values and not as code.
        env={
            "CASE": "{{ params.case }}",
            "OUT": "{{ params.results }}/{{ (dag_run.logical_date or dag_run.run_after) | ds }}",
        },
        append_env=True,
        # A retry keeps its date, and so runs only the cases that are missing or failed.
        retries=2,
        retry_delay=timedelta(minutes=10),
    )
