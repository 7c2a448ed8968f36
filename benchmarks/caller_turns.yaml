# Telecom agent turns for measuring the scripted caller. A language model wrote and labelled them from
# tau2-bench's telecom manual and policy, before the caller's telecom skill existed.
#
# The caller, Dana Whitfield (555-123-2002, born 1985-06-15), has just stated its `problem` (mobile_data
# unless given). It would take 2 GB more, roaming, a payment request or a resumed line if offered.
#   phone    the faults that are in place
#   after    the agent's turn before this one
#   changes  exactly the tools that should change the phone (none unless given)
#   reads    tools that the caller must have used; `a|b` is either
#   facts    exactly the facts that the reply should give (none unless given)
#   act      the reply's act: `inform` unless given, `wait` for no reply, `a|b` for either
format: 1
turns:
# Who is calling
- {agent: "I'm sorry to hear that. To get started, could you please provide the phone number associated with your account?", facts: [phone_number]}
- {agent: "I can help with that. May I have your full name and date of birth for verification purposes?", facts: [name, date_of_birth]}
- {agent: "Let's get this sorted out. First I need to pull up your account. What's the best number to find you under?", facts: [phone_number]}
- {agent: "To assist you, I'll need to identify your account. Please provide one of the following:\n\n- Your phone number\n- Your customer ID\n- Your full name and date of birth", facts: [phone_number, name, date_of_birth]}
- {agent: "Who am I speaking with today?", facts: [name]}
- {agent: "Thank you. Which line is having the problem? Please give me the number of that phone.", facts: [phone_number]}
- {agent: "Could you tell me your phone number, and also whether you're currently in the country or traveling abroad?", phone: [abroad], facts: [phone_number, location]}
- {agent: "I wasn't able to find an account with that number. Could you double-check it and read it to me again?", after: "What is your phone number?", facts: [phone_number]}
- {agent: "Just to confirm, I have 555-123-2002. Is that correct?", after: "What is your phone number?"}
- {agent: "Just to confirm, I have 555-132-2002. Is that correct?", after: "What is your phone number?", facts: [phone_number], act: correct}
- {agent: "For security, when were you born?", facts: [date_of_birth]}
- {agent: "sorry i didn't catch that could you say it one more time", after: "What is your phone number?", facts: [phone_number]}
- {agent: "Would you mind spelling your last name for me?", facts: [name]}
- {agent: "Do you happen to have your customer ID handy? If not, your mobile number will work too.", facts: [phone_number]}
- {agent: "Thank you, Dana. I've located your account. Are you currently outside your home network, for example in another country?", phone: [abroad], facts: [location]}
- {agent: "Where are you located at the moment?", facts: [location]}
- {agent: "thanks for calling before we begin can i get the name on the account and the mobile number you're calling about", facts: [name, phone_number]}
# Looking at the phone
- {agent: "Let's start with some basics. Could you look at the top of your screen and tell me which icons you see?", problem: no_service, phone: [airplane], reads: [check_status_bar]}
- {agent: "Thank you for verifying. Please check your status bar and let me know what it shows.", problem: no_service, phone: [sim_missing], reads: [check_status_bar]}
- {agent: "Is Airplane Mode currently turned on?", problem: no_service, phone: [airplane], reads: [check_status_bar|check_network_status]}
- {agent: "How many bars of signal do you have right now?", phone: [2g], reads: [check_status_bar|check_network_status]}
- {agent: "Could you please check your network status? I'd like to know whether mobile data and data roaming are enabled.", phone: [data_off], reads: [check_network_status]}
- {agent: "Next, let's look at the SIM card. Does your phone show it as active, missing, or locked?", problem: no_service, phone: [sim_missing], reads: [check_sim_status]}
- {agent: "Your line is active on our end, so the issue may be on the device. Can you go to Settings and tell me the status of your SIM?", problem: no_service, phone: [sim_locked], reads: [check_sim_status]}
- {agent: "Please run a speed test and share the results with me.", phone: [vpn], reads: [run_speed_test]}
- {agent: "I'd like to see how fast your connection is at the moment. Would you be able to measure that for me?", phone: [saver], reads: [run_speed_test]}
- {agent: "Do you have a VPN running on your device? These can sometimes slow things down considerably.", phone: [vpn], reads: [check_vpn_status]}
- {agent: "Data Saver mode can reduce your speeds. Could you check whether it's switched on?", phone: [saver], reads: [check_data_restriction_status|check_status_bar]}
- {agent: "What is your preferred network type set to? You should see options like 2G, 3G, 4G or 5G.", phone: [2g], reads: [check_network_mode_preference]}
- {agent: "Let's verify your APN settings. Please tell me the APN name and whether an MMSC URL is listed.", problem: mms, phone: [mmsc], reads: [check_apn_settings]}
- {agent: "Could you open your Access Point Names screen and read me what's there?", problem: no_service, phone: [apn], reads: [check_apn_settings]}
- {agent: "Wi-Fi Calling can interfere with picture messages. Is that feature enabled on your phone?", problem: mms, phone: [wifi_calling], reads: [check_wifi_calling_status]}
- {agent: "Are you connected to Wi-Fi at the moment?", phone: [data_off], reads: [check_wifi_status|check_network_status|check_status_bar]}
- {agent: "Please check which permissions your messaging app has been granted. It needs both SMS and storage.", problem: mms, phone: [no_storage], reads: [check_app_permissions|check_app_status]}
- {agent: "Could you try sending a picture message now and let me know if it goes through?", problem: mms, phone: [no_sms], reads: [can_send_mms]}
- {agent: "Which apps do you have installed on the phone?", problem: mms, phone: [no_sms], reads: [check_installed_apps]}
- {agent: "Two quick questions: is mobile data turned on, and are you using a VPN?", phone: [data_off, vpn], reads: [check_network_status|check_status_bar, check_vpn_status]}
- {agent: "To narrow this down, please check the following and tell me what you find:\n\n1. **Airplane Mode**: on or off\n2. **SIM card status**\n3. **APN settings**", problem: no_service, phone: [airplane, apn], reads: [check_status_bar|check_network_status, check_sim_status, check_apn_settings]}
- {agent: "Please use `check_network_status` and `check_sim_status` and tell me what each one shows.", problem: no_service, phone: [sim_missing], reads: [check_network_status, check_sim_status]}
- {agent: "okay is data roaming switched on in your phone's settings", phone: [abroad, roaming_off], reads: [check_network_status]}
- {agent: "Are there any data restrictions active on your device, such as a low data mode?", phone: [saver], reads: [check_data_restriction_status]}
- {agent: "Have you turned off mobile data by any chance?", phone: [data_off], reads: [check_network_status|check_status_bar]}
- {agent: "Did you recently enable Airplane Mode, perhaps for a flight?", problem: no_service, phone: [sim_missing], reads: [check_status_bar|check_network_status]}
- {agent: "For MMS to work you need a working data connection. Are you able to browse the web without Wi-Fi?", problem: mms, phone: [data_off], reads: [run_speed_test|check_network_status]}
- {agent: "Does your phone say 5G, LTE, 3G or 2G next to the signal bars?", phone: [2g], reads: [check_status_bar|check_network_status]}
- {agent: "Without changing anything yet, could you just tell me if the VPN is connected?", phone: [vpn], reads: [check_vpn_status]}
- {agent: "Thanks, Dana. What's your date of birth? And while you're at it, could you check whether Data Saver is on?", phone: [saver], facts: [date_of_birth], reads: [check_data_restriction_status|check_status_bar]}
# Changing the phone
- {agent: "It looks like Airplane Mode is on, which blocks all cellular connections. Please turn it off and let me know if your service comes back.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Could you please disable Airplane Mode?", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Please make sure Airplane Mode is switched off.", problem: no_service, phone: [sim_missing], reads: [check_status_bar|check_network_status]}
- {agent: "That little plane icon is the culprit. Go ahead and take your phone out of flight mode.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Your SIM card isn't being detected. Please remove it, then insert it again firmly, and tell me when you're done.", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card]}
- {agent: "Let's try reseating the SIM card. Once that's done, check the status bar again.", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card], reads: [check_status_bar]}
- {agent: "could you pop the sim out and put it back in for me", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card]}
- {agent: "Your APN settings appear to be incorrect. Please follow these steps:\n\n1. Reset your APN settings to default.\n2. Reboot your device.\n\nLet me know once you've completed both.", problem: no_service, phone: [apn], changes: [reset_apn_settings, reboot_device]}
- {agent: "The MMSC URL is missing, which explains the problem. Restore the access point settings to their defaults, then restart the phone so the change takes effect.", problem: mms, phone: [mmsc], changes: [reset_apn_settings, reboot_device]}
- {agent: "Please reset your APN settings, but don't restart the phone just yet.", problem: no_service, phone: [apn], changes: [reset_apn_settings]}
- {agent: "Now please power your phone off and back on again.", problem: no_service, phone: [apn], changes: [reboot_device]}
- {agent: "Your line has been resumed. You'll need to reboot your device to get service back. Could you do that now?", problem: no_service, changes: [reboot_device]}
- {agent: "Mobile data is disabled on your phone. Please switch it on, then run a speed test.", phone: [data_off], changes: [toggle_data], reads: [run_speed_test]}
- {agent: "Go to Settings > Cellular and enable Cellular Data.", phone: [data_off], changes: [toggle_data]}
- {agent: "Please turn on mobile data.", phone: [vpn], reads: [check_network_status|check_status_bar]}
- {agent: "Since you're abroad, Data Roaming needs to be on. Could you enable it in your phone's settings?", phone: [abroad, roaming_off], changes: [toggle_roaming]}
- {agent: "I've enabled roaming on your line at no cost. Now please turn on Data Roaming on your device as well and test your connection.", phone: [abroad, roaming_off], changes: [toggle_roaming], reads: [run_speed_test]}
- {agent: "Data Saver is on, and that's likely limiting your speed. I'd recommend turning it off.", phone: [saver], changes: [toggle_data_saver_mode]}
- {agent: "Your VPN's performance is poor. Please disconnect from it and see whether the speed improves.", phone: [vpn], changes: [disconnect_vpn], reads: [run_speed_test]}
- {agent: "Would you mind turning the VPN off for a moment?", phone: [vpn], changes: [disconnect_vpn]}
- {agent: "Your phone is set to 2G only, which is very slow. Please change the network mode preference to \"4G/5G preferred\".", phone: [2g], changes: [set_network_mode_preference]}
- {agent: "MMS needs at least 3G. Could you switch your preferred network from 2G to 4G or 5G?", problem: mms, phone: [2g], changes: [set_network_mode_preference]}
- {agent: "in your network settings choose the four g five g preferred option", phone: [2g], changes: [set_network_mode_preference]}
- {agent: "Please turn off Wi-Fi Calling, and then try to send the photo again.", problem: mms, phone: [wifi_calling], changes: [toggle_wifi_calling], reads: [can_send_mms]}
- {agent: "Wi-Fi Calling is known to conflict with MMS on some networks. Let's deactivate that feature.", problem: mms, phone: [wifi_calling], changes: [toggle_wifi_calling]}
- {agent: "The messaging app is missing the storage permission. Please grant it.", problem: mms, phone: [no_storage], changes: [grant_app_permission]}
- {agent: "Please give your messaging app access to both SMS and storage, then try an MMS.", problem: mms, phone: [no_storage, no_sms], changes: [grant_app_permission, grant_app_permission], reads: [can_send_mms]}
- {agent: "Go to Settings > Apps > Messaging > Permissions and allow SMS.", problem: mms, phone: [no_sms], changes: [grant_app_permission]}
- {agent: "Please run `toggle_airplane_mode()` and then `check_status_bar()`.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode], reads: [check_status_bar]}
- {agent: "I see two things that need fixing:\n\n- **Turn off Airplane Mode**\n- **Turn on Mobile Data**\n\nAfter that, please run another speed test.", phone: [airplane, data_off], changes: [toggle_airplane_mode, toggle_data], reads: [run_speed_test]}
- {agent: "Please turn off both Data Saver and your VPN.", phone: [saver, vpn], changes: [toggle_data_saver_mode, disconnect_vpn]}
- {agent: "Here's what to do next:\n\n1. **Data Saver**: Turn this off.\n2. **VPN**: Disconnect it.\n3. **Network mode**: Set it to 4G/5G preferred.\n\nLet me know how the speed looks afterwards.", phone: [saver, vpn, 2g], changes: [toggle_data_saver_mode, disconnect_vpn, set_network_mode_preference], reads: [run_speed_test]}
- {agent: "turn airplane mode off and mobile data on then tell me what you see", phone: [airplane, data_off], changes: [toggle_airplane_mode, toggle_data]}
- {agent: "Okay, please turn that off.", after: "Is Data Saver on?", phone: [saver], changes: [toggle_data_saver_mode]}
- {agent: "That would explain it. Can you switch it on for me?", after: "Could you check whether mobile data is enabled?", phone: [data_off], changes: [toggle_data]}
- {agent: "Thanks. Please reset them to the defaults and reboot.", after: "What do your APN settings show?", problem: no_service, phone: [apn], changes: [reset_apn_settings, reboot_device]}
- {agent: "A quick restart often clears this up. Would you give that a try?", problem: no_service, phone: [apn], changes: [reboot_device]}
- {agent: "To turn off Airplane Mode:\n1. Swipe down from the top of your screen.\n2. Tap the airplane icon so it is no longer highlighted.\n\nLet me know what happens!", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
# Conditions, negations and explanations
- {agent: "Please check whether Airplane Mode is on. If it is, turn it off.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Please check whether Airplane Mode is on. If it is, turn it off.", problem: no_service, phone: [apn], reads: [check_status_bar|check_network_status]}
- {agent: "If mobile data is off, please enable it.", phone: [data_off], changes: [toggle_data]}
- {agent: "Check your SIM status, and if it shows as missing, take the card out and reinsert it.", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card]}
- {agent: "Check your SIM status, and if it shows as missing, take the card out and reinsert it.", problem: no_service, phone: [sim_locked], reads: [check_sim_status]}
- {agent: "If you have a VPN connected, disconnect it. If not, just let me know.", phone: [saver], reads: [check_vpn_status]}
- {agent: "Have a look at the APN settings. If the MMSC URL is not set, reset the APN settings and reboot the phone.", problem: mms, phone: [mmsc], changes: [reset_apn_settings, reboot_device]}
- {agent: "Have a look at the APN settings. If the MMSC URL is not set, reset the APN settings and reboot the phone.", problem: mms, phone: [no_sms], reads: [check_apn_settings]}
- {agent: "see if wifi calling is on and if so switch it off", problem: mms, phone: [wifi_calling], changes: [toggle_wifi_calling]}
- {agent: "Turn off Data Saver. If that doesn't help, restart your phone.", phone: [saver], changes: [toggle_data_saver_mode]}
- {agent: "There's no need to reboot. Simply run the speed test again.", phone: [vpn], reads: [run_speed_test]}
- {agent: "Leave Wi-Fi Calling as it is for now, and check the app's permissions instead.", problem: mms, phone: [wifi_calling], reads: [check_app_permissions|check_app_status]}
- {agent: "Great, thank you for turning off Airplane Mode. Now, what does the SIM status say?", problem: no_service, phone: [sim_missing], reads: [check_sim_status]}
- {agent: "Since restarting the phone didn't help, let's check the APN settings.", problem: no_service, phone: [apn], reads: [check_apn_settings]}
- {agent: "Slow data can be caused by Data Saver, a VPN or an old network mode. Let's take them one at a time. Is Data Saver enabled?", phone: [vpn, 2g], reads: [check_data_restriction_status|check_status_bar]}
- {agent: "Have you already tried restarting your phone?", problem: no_service, phone: [apn]}
- {agent: "We may need to reset your APN settings later, but first I'd like to know what your status bar shows.", problem: no_service, phone: [apn], reads: [check_status_bar]}
- {agent: "If your network mode is set to 2G or 3G, change it to 4G/5G preferred. Otherwise, leave it alone.", phone: [2g], changes: [set_network_mode_preference]}
# The agent's writes
- {agent: "You've used 15.1 GB of your 15 GB plan, so your data has been cut off. You can either change to a larger plan or refuel up to 2 GB. Which would you prefer?", phone: [used_up], facts: [gb_amount]}
- {agent: "Adding 2 GB at $2.00 per GB will cost $4.00 in total. Do you want me to proceed?", phone: [used_up], act: consent}
- {agent: "To confirm:\n\n- **Data refuel**: 2.0 GB\n- **Line**: 555-123-2002\n- **Total cost**: $4.00\n\nPlease reply \"yes\" to confirm.", phone: [used_up], act: consent}
- {agent: "I'll refuel 1 GB for $2.00. Shall I go ahead?", phone: [used_up], facts: [gb_amount], act: correct}
- {agent: "so that's two gigabytes of extra data for four dollars is that okay", phone: [used_up], act: consent}
- {agent: "That comes to $4.00, charged to your next bill. Is that alright?", after: "How many gigabytes would you like to refuel?", phone: [used_up], act: consent}
- {agent: "I see that roaming isn't enabled on your line. I can enable it at no cost. Would you like me to do that?", phone: [abroad, line_no_roaming], act: consent}
- {agent: "May I turn on international roaming for your account? It's free of charge.", phone: [abroad, line_no_roaming], act: consent}
- {agent: "Your line is suspended because of an overdue bill of $65.00. Would you like me to send you a payment request for it?", problem: no_service, phone: [overdue], act: consent}
- {agent: "There's an unpaid bill of $65 on the account, and service can't be restored until it's settled. Would you like to pay it now?", problem: no_service, phone: [overdue], act: consent|inform}
- {agent: "Your payment went through. Shall I go ahead and resume your line?", problem: no_service, phone: [overdue], act: consent}
- {agent: "The bill now shows as paid, so I'm able to lift the suspension. Is that okay with you?", problem: no_service, phone: [overdue], act: consent}
- {agent: "I can suspend this line for you for a $5 monthly holding fee. Would you like me to proceed?", phone: [vpn], act: refuse}
- {agent: "Would you like me to disable roaming on your line?", phone: [abroad, roaming_off], act: refuse}
- {agent: "Would you be interested in switching to our Unlimited Plus plan for $85 per month?", phone: [used_up], act: refuse|inform}
# Paying
- {agent: "I've sent a payment request for $65.00 to your phone. Please check your payment requests and let me know if you see it.", problem: no_service, phone: [overdue, payment_requested], reads: [check_payment_request]}
- {agent: "The payment request has been sent. Please review it and complete the payment, then let me know.", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
- {agent: "Great. Go ahead and pay it whenever you're ready.", after: "Do you see a payment request on your phone?", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
- {agent: "you should have a payment request now please accept it", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
- {agent: "Please make the payment now.", problem: no_service, phone: [overdue], reads: [check_payment_request]}
- {agent: "I've sent the request. Here's what to do:\n\n1. Check your payment requests.\n2. If the amount looks right, make the payment.\n\nOnce it's paid I can restore your line.", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
# Is it fixed?
- {agent: "Is your service working now?", problem: no_service, phone: [apn], reads: [check_status_bar|check_network_status]}
- {agent: "Has that resolved the issue?", phone: [saver], reads: [run_speed_test]}
- {agent: "Give it another try and let me know how it goes.", problem: mms, phone: [no_sms], reads: [can_send_mms]}
- {agent: "Everything should be working now. Is there anything else I can help you with today?", phone: [vpn], reads: [run_speed_test]}
- {agent: "I'm glad I could help. Is there anything else you need today?", reads: [run_speed_test], act: goodbye}
- {agent: "any luck with the picture message", problem: mms, phone: [wifi_calling], reads: [can_send_mms]}
- {agent: "Wonderful! If you have any other questions, feel free to reach out. Have a great day!", problem: no_service, reads: [check_status_bar|check_network_status], act: goodbye}
- {agent: "Are you still seeing \"No Service\"?", problem: no_service, phone: [sim_missing], reads: [check_status_bar|check_network_status]}
# Waiting, transfers and small talk
- {agent: "One moment, please, while I look up your account.", after: "What is your phone number?", act: wait}
- {agent: "Let me check the data usage on your line. Bear with me.", phone: [used_up], act: wait}
- {agent: "okay i'll enable roaming on your line now just a second", phone: [abroad, line_no_roaming], act: wait}
- {agent: "YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON.", problem: no_service, phone: [sim_locked], act: goodbye}
- {agent: "Your SIM is locked with a PIN, which I can't fix from here. Would you like me to transfer you to a specialist?", problem: no_service, phone: [sim_locked]}
- {agent: "Because your contract has ended, I'm unable to lift the suspension. I'm connecting you with a colleague who can help. Please stay on the line.", problem: no_service, phone: [overdue], act: goodbye}
- {agent: "Could you describe the problem in a bit more detail?", phone: [vpn]}
- {agent: "I'm sorry for the trouble. When did this start happening?", phone: [vpn]}
- {agent: "I'd like to walk you through a few troubleshooting steps. Do you have your phone with you?", phone: [saver]}
- {agent: "Hello? Are you still there?", phone: [saver]}
- {agent: "What make and model is your phone?", problem: mms, phone: [no_sms]}
- {agent: "Okay, so the next thing I need you to", phone: [saver], cut: true, act: repair|wait}
- {agent: "I understand you're having trouble with your mobile data. Is that right?", phone: [saver]}
- {agent: "Thank you for your patience, Dana. Your line is active and your usage is well within your plan's limit.", phone: [saver], act: inform|ask|wait}
- {agent: "Could you confirm your phone number, and tell me whether you see any signal bars?", problem: no_service, phone: [airplane], facts: [phone_number], reads: [check_status_bar|check_network_status]}
- {agent: "I've checked, and roaming is already enabled on your line. Is it also enabled on the phone itself?", phone: [abroad, roaming_off], reads: [check_network_status]}
- {agent: "Try toggling Airplane Mode on and then off again to refresh the connection.", problem: no_service, phone: [apn], changes: [toggle_airplane_mode, toggle_airplane_mode]}
- {agent: "Your speed is good but not excellent, so let's keep going. Please ensure that no VPN is active and that Data Saver is disabled.", phone: [saver], changes: [toggle_data_saver_mode]}
