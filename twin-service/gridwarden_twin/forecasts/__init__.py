"""Day-ahead forecasts of load and of N-1 security, and the models behind them."""
