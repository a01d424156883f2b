"""How a heist is likely to go: a plan played many times by the heist engine itself."""

from nightwork.forecast.plan import Plan
from nightwork.forecast.report import Forecast
from nightwork.forecast.sampling import forecast, forecasts

__all__ = ["Forecast", "Plan", "forecast", "forecasts"]
