"""Methods that fill a gap from what came before and after it."""

from advisor.methods.series import model_based, simple
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "arima": model_based.arima,
    "interpolation": simple.interpolation,
    "kalman": model_based.kalman,
    "locf": simple.locf,
    "period-ratio": simple.period_ratio,
    "year-on-year": simple.year_on_year,
}
