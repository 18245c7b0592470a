$ErrorActionPreference = 'Stop'
Write-Output 'Reading prices'
Get-Content prices.csv
