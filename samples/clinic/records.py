"""The clinic's records, in SQLite. Every patient is made up, and the cards are the networks' test numbers."""

import datetime
import sqlite3
from typing import Annotated

from pydantic import BaseModel, Field

TODAY = datetime.date(2026, 3, 2)  # staging's calendar stands still, on a Monday
FEE = 25
HOURS = [f"{hour:02}:{minute}" for hour in range(9, 17) for minute in ("00", "15", "30", "45")]
SEED = """
drop table if exists patients;
drop table if exists appointments;
drop table if exists charges;
create table patients (patient_id primary key, name, phone, date_of_birth, doctor, card_number);
create table appointments (appointment_id integer primary key, patient_id, doctor, date, time, status);
create table charges (charge_id integer primary key, patient_id, appointment_id, amount);
insert into patients values
    ('P101', 'Maria Lopez', '4155550132', '1984-06-12', 'Dr. Patel', '4242424242424242'),
    ('P102', 'James Carter', '3125550178', '1971-11-23', 'Dr. Morgan', '5555555555554444'),
    ('P103', 'Helen Brooks', '6175550149', '1990-01-28', 'Dr. Patel', '4012888888881881'),
    ('P104', 'David Kim', '2065550164', '1965-09-17', 'Dr. Morgan', '6011111111111117'),
    ('P105', 'Susan Reed', '7135550186', '1958-04-21', 'Dr. Patel', '4000056655665556');
insert into appointments values
    (7001, 'P102', 'Dr. Morgan', '2026-03-10', '10:30', 'booked'),
    (7002, 'P103', 'Dr. Patel', '2026-03-11', '14:00', 'booked'),
    (7003, 'P103', 'Dr. Patel', '2026-03-24', '09:15', 'booked'),
    (7004, 'P104', 'Dr. Morgan', '2026-03-02', '16:00', 'booked'),
    (7005, 'P105', 'Dr. Patel', '2026-03-18', '11:45', 'booked');
"""

Time = Annotated[str, Field(pattern=r"^\d\d:\d\d$", description="24-hour, such as 15:30")]


class Match(BaseModel):
    patient_id: str


class Patient(BaseModel):
    patient_id: str
    name: str
    doctor: str
    card_number: str


class Appointment(BaseModel):
    appointment_id: int
    patient_id: str
    doctor: str
    date: datetime.date
    time: Time
    status: str
    cancellation_fee: int = FEE


class Declined(Exception):
    def __init__(self, status, reason):
        super().__init__(reason)
        self.status = status


class Records:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self.db.row_factory = sqlite3.Row
        self.reset()

    def reset(self):
        self.db.executescript(SEED)

    def dump(self):
        tables = ("patients", "appointments", "charges")
        return {name: {row[0]: dict(row) for row in self._all(f"select * from {name}")} for name in tables}

    def find_patient(self, phone):
        return Match(**self._one("No patient has that number.", "patients where phone = ?", phone))

    def verify_patient(self, patient_id, date_of_birth):
        patient = self._patient(patient_id)
        if patient["date_of_birth"] != str(date_of_birth):
            raise Declined(403, "That date of birth does not match.")
        return Patient(**patient)

    def list_appointments(self, patient_id):
        query = "select * from appointments where patient_id = ? and status = 'booked' order by date, time"
        return [Appointment(**row) for row in self._all(query, patient_id)]

    def find_slots(self, doctor, date):
        query = "select time from appointments where doctor = ? and date = ? and status = 'booked'"
        taken = {row["time"] for row in self._all(query, doctor, str(date))}
        return [time for time in HOURS if time not in taken] if date > TODAY and date.weekday() < 5 else []

    def book_appointment(self, patient_id, date, time):
        doctor = self._patient(patient_id)["doctor"]
        self._need_slot(doctor, date, time)
        query = "insert into appointments values (null, ?, ?, ?, ?, 'booked')"
        return self._appointment(self.db.execute(query, (patient_id, doctor, str(date), time)).lastrowid)

    def move_appointment(self, appointment_id, date, time):
        self._need_slot(self._booked(appointment_id).doctor, date, time)
        query = "update appointments set date = ?, time = ? where appointment_id = ?"
        self.db.execute(query, (str(date), time, appointment_id))
        return self._appointment(appointment_id)

    def cancel_appointment(self, appointment_id):
        patient_id = self._booked(appointment_id).patient_id
        self._all("update appointments set status = 'cancelled' where appointment_id = ?", appointment_id)
        self._all("insert into charges values (null, ?, ?, ?)", patient_id, appointment_id, FEE)
        return self._appointment(appointment_id)

    def _need_slot(self, doctor, date, time):
        if time not in self.find_slots(doctor, date):
            raise Declined(409, "That time is not free.")

    def _booked(self, appointment_id):
        appointment = self._appointment(appointment_id)
        if appointment.status != "booked":
            raise Declined(409, "That appointment is already cancelled.")
        return appointment

    def _appointment(self, key):
        return Appointment(**self._one("No such appointment.", "appointments where appointment_id = ?", key))

    def _patient(self, key):
        return self._one("No such patient.", "patients where patient_id = ?", key)

    def _one(self, if_missing, source, key):
        for row in self._all(f"select * from {source}", key):
            return row
        raise Declined(404, if_missing)

    def _all(self, query, *values):
        return self.db.execute(query, values).fetchall()
