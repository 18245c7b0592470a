using Dates
using CSV
